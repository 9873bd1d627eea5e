/* The C API, from C. */
#include <muster/muster.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures = 0;
static char text[1 << 16];
static size_t size = 0;

#define OUT text, sizeof text, &size
#define CHECK(holds) check(holds, #holds, __LINE__)
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(text, words) != NULL)

static void check(int holds, const char* what, int line) {
  if (holds) return;
  printf("line %d: %s\n  the buffer holds: %.300s\n", line, what, text);
  ++failures;
}

static const char source[] =
    "{\"format\": 1, \"name\": \"c\", \"difficulties\": [\"normal\", \"hard\"], \"population\": {\"hard_cap\": 9},"
    " \"enemies\": {\"grunt\": {\"cost\": 10}}, \"stages\": [{\"name\": \"field\", \"profile\": \"p\"}],"
    " \"profiles\": {\"p\": {\"income_per_s\": 4, \"ceiling\": 50, \"cadence_s\": [3, 5], \"pool\": [\"grunt\"]}}}";
static const char advance[] = "{\"type\": \"advance\", \"ms\": 5000}";

static muster_status step(muster_run* run, const char* input) {
  return muster_run_step(run, input, strlen(input), OUT);
}

static muster_run* opened(const muster_pack* pack) {
  muster_run* run = NULL;
  CHECK(muster_run_start(pack, UINT64_MAX, "hard", &run, OUT) == MUSTER_OK && size == 0);
  CHECK(step(run, "{\"type\": \"party\", \"players\": [{\"id\": 1, \"life\": 1, \"alive\": true, \"pos\": [0, 0, 0], "
                  "\"area\": 0}]}") == MUSTER_OK);
  CHECK(step(run, "{\"type\": \"start_stage\", \"stage\": \"field\", \"number\": 1}") == MUSTER_OK);
  return run;
}

static void plays_a_run(const muster_pack* pack) {
  muster_run* run = opened(pack);
  CHECK(muster_run_header(run, OUT) == MUSTER_OK &&
        strstr(text, "\"seed\":\"18446744073709551615\",\"difficulty\":\"hard\""));
  CHECK(step(run, advance) == MUSTER_OK && size == strlen(text));
  CHECK(strstr(text, "\"t\":5000,\"bank\":10000000,\"alive\":0,\"pending\":1}") != NULL);
  CHECK(step(run, "{\"type\": \"killed\", \"id\": 77}") == MUSTER_OK && strstr(text, "\"not_alive\""));
  CHECK(muster_pack_compile(pack, OUT) == MUSTER_OK && strstr(text, "\"ceiling_microcredits\": 50000000"));
  muster_run_free(run);
}

static void loses_nothing_to_a_small_buffer(const muster_pack* pack) {
  muster_run* run = opened(pack);
  muster_run* twin = opened(pack);
  size_t needed = 0;
  CHECK(muster_run_step(run, advance, strlen(advance), NULL, 0, &needed) == MUSTER_TOO_SMALL);

  char* exact = malloc(needed + 1);
  exact[needed] = '#';
  CHECK(muster_run_step(run, advance, strlen(advance), exact, needed, NULL) == MUSTER_TOO_SMALL);
  CHECK(exact[needed - 1] == '\0' && exact[needed] == '#');
  CHECK(muster_run_step(run, advance, strlen(advance), exact, needed + 1, NULL) == MUSTER_OK);
  CHECK(step(twin, advance) == MUSTER_OK && strcmp(text, exact) == 0);

  /* An error that does not fit is still that error. */
  CHECK(muster_run_step(run, "{", 1, exact, 4, &needed) == MUSTER_BAD_INPUT && needed > 4 && strlen(exact) == 3);
  free(exact);
  muster_run_free(run);
  muster_run_free(twin);
}

static void copies_saves_and_restores(const muster_pack* pack) {
  static char saved[4096];
  static char line[4096];
  size_t length = 0;
  muster_run* run = opened(pack);
  muster_run* copy = NULL;
  muster_run* restored = NULL;
  CHECK(step(run, advance) == MUSTER_OK);
  CHECK(muster_run_copy(run, &copy, OUT) == MUSTER_OK);
  CHECK(muster_run_save(run, saved, sizeof saved, &length) == MUSTER_OK);
  CHECK(muster_run_restore(pack, saved, length, &restored, OUT) == MUSTER_OK);
  for (int turn = 0; turn < 20; ++turn) {
    CHECK(muster_run_step(run, advance, strlen(advance), line, sizeof line, NULL) == MUSTER_OK);
    CHECK(step(copy, advance) == MUSTER_OK && strcmp(text, line) == 0);
    CHECK(step(restored, advance) == MUSTER_OK && strcmp(text, line) == 0);
  }
  muster_run_free(restored);
  REFUSED(muster_run_restore(pack, saved, length - 1, &restored, OUT), MUSTER_BAD_SNAPSHOT, "cut short");
  CHECK(restored == NULL);
  muster_run_free(run);
  muster_run_free(copy);
}

static void carries_a_save_onto_a_patch(const muster_pack* pack) {
  static char saved[4096];
  char edited[sizeof source];
  size_t length = 0;
  muster_pack* patched = NULL;
  muster_run* run = opened(pack);
  muster_run* carried = run;
  CHECK(step(run, advance) == MUSTER_OK && muster_run_save(run, saved, sizeof saved, &length) == MUSTER_OK);
  memcpy(edited, source, sizeof source);
  memcpy(strstr(edited, "50"), " 9", 2); /* the ceiling no longer covers the pending grunt */
  CHECK(muster_pack_load(edited, strlen(edited), &patched, OUT) == MUSTER_OK);
  REFUSED(muster_run_restore(patched, saved, length, &carried, OUT), MUSTER_BAD_SNAPSHOT, "muster_run_restore_onto");
  CHECK(muster_run_restore_onto(patched, NULL, saved, length, &carried, text, 20, &size) == MUSTER_TOO_SMALL &&
        !carried);
  CHECK(muster_run_restore_onto(patched, NULL, saved, length, &carried, OUT) == MUSTER_OK);
  CHECK(strstr(text, "{\"what\": \"cancelled\", \"id\": 1, \"name\": \"grunt\", \"before\": 0, \"after\": 10000000,") !=
        NULL);
  CHECK(strstr(text, "\"request_voided\"") && strstr(text, "is cut from 20 to 9"));
  muster_pack_free(patched);
  CHECK(step(carried, advance) == MUSTER_OK && strstr(text, "\"t\":10000,\"bank\":9000000,\"alive\":0,\"pending\":0}"));
  muster_run_free(carried);

  CHECK(muster_run_restore_onto(pack, pack, saved, length, &carried, OUT) == MUSTER_OK &&
        strstr(text, "\"changes\": []"));
  muster_run_free(carried);
  REFUSED(muster_run_restore_onto(pack, NULL, saved, 30, &carried, OUT), MUSTER_BAD_SNAPSHOT, "cut short");
  REFUSED(muster_run_restore_onto(NULL, pack, saved, length, &carried, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_run_restore_onto(pack, NULL, saved, length, NULL, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  muster_run_free(run);
}

static void refuses_with_the_cause(muster_pack* pack) {
  muster_pack* no_pack = pack;
  muster_run* run = opened(pack);
  muster_run* no_run = run;
  REFUSED(muster_pack_load(source, 40, &no_pack, OUT), MUSTER_BAD_PACK, "error[syntax]");
  REFUSED(muster_run_start(pack, 1, "easy", &no_run, OUT), MUSTER_BAD_ARGUMENT, "`normal` and `hard`");
  CHECK(no_pack == NULL && no_run == NULL);
  REFUSED(step(run, "{\"type\": \"advance\", \"ms\": 2.5}"), MUSTER_BAD_INPUT, "`ms`");
  CHECK(step(run, "\xFF") == MUSTER_BAD_INPUT && step(run, "") == MUSTER_BAD_INPUT);

  REFUSED(muster_pack_load(NULL, 1, &no_pack, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_pack_load(source, 1, NULL, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_pack_compile(NULL, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_run_start(NULL, 1, NULL, &no_run, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_run_copy(NULL, &no_run, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_run_restore(NULL, "", 0, &no_run, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_run_header(NULL, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(muster_run_save(NULL, OUT), MUSTER_BAD_ARGUMENT, "NULL");
  REFUSED(step(NULL, advance), MUSTER_BAD_ARGUMENT, "NULL");
  CHECK(muster_run_step(run, advance, strlen(advance), NULL, 1000, NULL) == MUSTER_BAD_ARGUMENT);
  CHECK(step(run, advance) == MUSTER_OK && strstr(text, "\"t\":5000,"));
  muster_run_free(run);
  muster_run_free(NULL);
  muster_pack_free(NULL);
}

static void draws(void) {
  const int64_t backwards[] = {2, 1};
  const int64_t heavy[] = {INT64_MAX, 1};
  const int64_t one_choice[] = {0, 0, 5};
  int64_t values[2] = {0};
  /* What PCG32's author publishes for this seed and stream. */
  CHECK(muster_draw(42, 0, 54, MUSTER_DRAW_BITS, NULL, 0, values, 2, OUT) == MUSTER_OK);
  CHECK(values[0] == 0xa15c02b7 && values[1] == 0x7b47f409);
  CHECK(muster_draw(1, 3, 2, MUSTER_DRAW_WEIGHTED, one_choice, 3, values, 1, OUT) == MUSTER_OK && values[0] == 2);
  REFUSED(muster_draw(1, 0, 1, MUSTER_DRAW_WEIGHTED, one_choice, 2, values, 1, OUT), MUSTER_BAD_ARGUMENT, "positive");
  REFUSED(muster_draw(1, 0, 1, MUSTER_DRAW_WEIGHTED, heavy, 2, values, 1, OUT), MUSTER_BAD_ARGUMENT, "63 bits");
  REFUSED(muster_draw(1, 0, 1, MUSTER_DRAW_RANGE, backwards, 2, values, 1, OUT), MUSTER_BAD_ARGUMENT, "range");
  REFUSED(muster_draw(1, 1, 5, MUSTER_DRAW_BITS, NULL, 0, values, 1, OUT), MUSTER_BAD_ARGUMENT, "`stream`");
  REFUSED(muster_draw(1, 0, 1, 3, NULL, 0, values, 1, OUT), MUSTER_BAD_ARGUMENT, "`draw`");
}

int main(void) {
  CHECK(muster_api_version() == MUSTER_API_VERSION && muster_rules_version() >= 1 && strchr(muster_version(), '.'));
  muster_pack* pack = NULL;
  CHECK(muster_pack_load(source, strlen(source), &pack, OUT) == MUSTER_OK);
  plays_a_run(pack);
  loses_nothing_to_a_small_buffer(pack);
  copies_saves_and_restores(pack);
  carries_a_save_onto_a_patch(pack);
  refuses_with_the_cause(pack);
  draws();

  muster_run* survivor = opened(pack);
  muster_pack_free(pack);
  CHECK(step(survivor, advance) == MUSTER_OK && strstr(text, "\"grunt\""));
  muster_run_free(survivor);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

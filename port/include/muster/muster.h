/* The reference director, for any language that can call C: link `muster::c`. See docs/c-api.md.
 *
 * Every function that can fail ends in `out`, `capacity` and `size`. It writes its result there or, if it fails, why.
 * As with snprintf, `*size` is the whole length, at most `capacity - 1` bytes are written, and a NUL follows them.
 * `out` may be NULL if `capacity` is 0, and `size` may be NULL. Text is UTF-8.
 *
 * A call that does not return MUSTER_OK has changed nothing, so it can be made again with a larger buffer.
 *
 * There is no global state. Any threads may share a pack, and a run belongs to one thread at a time.
 */
#ifndef MUSTER_H
#define MUSTER_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MUSTER_BUILDING_C_API)
#define MUSTER_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MUSTER_API __attribute__((visibility("default")))
#else
#define MUSTER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when a function is added. None is ever changed or removed. */
#define MUSTER_API_VERSION 2

typedef int32_t muster_status;
#define MUSTER_OK 0
#define MUSTER_TOO_SMALL 1    /* the result needs a capacity of `*size + 1` */
#define MUSTER_BAD_ARGUMENT 2 /* a NULL, an unknown difficulty, or a draw that cannot be made */
#define MUSTER_BAD_PACK 3
#define MUSTER_BAD_INPUT 4 /* not an input at all; one that the rules ignore is MUSTER_OK, with an `ignored` event */
#define MUSTER_BAD_SNAPSHOT 5
#define MUSTER_FAILED 6 /* out of memory */

typedef struct muster_pack muster_pack;
typedef struct muster_run muster_run;

/* The library's MUSTER_API_VERSION, the `rules` of its traces, and its release, such as "0.1.0". */
MUSTER_API int32_t muster_api_version(void);
MUSTER_API int32_t muster_rules_version(void);
MUSTER_API const char* muster_version(void);

/* Reads a pack as its author wrote it. It has no result but `*pack`, which is NULL on failure. */
MUSTER_API muster_status muster_pack_load(const void* bytes, size_t length, muster_pack** pack, char* out,
                                          size_t capacity, size_t* size);

/* The result is what `muster compile` prints. */
MUSTER_API muster_status muster_pack_compile(const muster_pack* pack, char* out, size_t capacity, size_t* size);

/* Runs of the pack stay valid after it is freed. NULL is allowed. */
MUSTER_API void muster_pack_free(muster_pack* pack);

/* These three have no result but `*run`, which is NULL on failure. A NULL `difficulty` is the pack's first. */
MUSTER_API muster_status muster_run_start(const muster_pack* pack, uint64_t seed, const char* difficulty,
                                          muster_run** run, char* out, size_t capacity, size_t* size);
MUSTER_API muster_status muster_run_copy(const muster_run* original, muster_run** run, char* out, size_t capacity,
                                         size_t* size);
MUSTER_API muster_status muster_run_restore(const muster_pack* pack, const void* bytes, size_t length, muster_run** run,
                                            char* out, size_t capacity, size_t* size);

/* As muster_run_restore, but the snapshot may be of an earlier version of the pack. The result is JSON that lists what
 * was changed, and the game must act on it: see docs/saved-games.md. `old_pack` may be NULL, but a snapshot of format
 * 1, 2 or 3 needs the pack that saved it there. Since MUSTER_API_VERSION 2. */
MUSTER_API muster_status muster_run_restore_onto(const muster_pack* pack, const muster_pack* old_pack,
                                                 const void* bytes, size_t length, muster_run** run, char* out,
                                                 size_t capacity, size_t* size);

/* The result is the first line of the run's trace. No line ends in a newline. */
MUSTER_API muster_status muster_run_header(const muster_run* run, char* out, size_t capacity, size_t* size);

/* Plays one input, given as JSON. The result is its line of the trace. */
MUSTER_API muster_status muster_run_step(muster_run* run, const char* input, size_t length, char* out, size_t capacity,
                                         size_t* size);

/* The result is `*size` bytes, not text, for muster_run_restore on any machine and in any later release. */
MUSTER_API muster_status muster_run_save(const muster_run* run, char* out, size_t capacity, size_t* size);

/* NULL is allowed. */
MUSTER_API void muster_run_free(muster_run* run);

#define MUSTER_DRAW_BITS 0     /* no `args` */
#define MUSTER_DRAW_RANGE 1    /* the least and the greatest */
#define MUSTER_DRAW_WEIGHTED 2 /* the weights */

/* Fills `values` with `count` draws from one generator, as the request `random` of docs/conformance.md asks. */
MUSTER_API muster_status muster_draw(uint64_t seed, int64_t starts, uint64_t stream, int32_t draw, const int64_t* args,
                                     size_t arg_count, int64_t* values, size_t count, char* out, size_t capacity,
                                     size_t* size);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif

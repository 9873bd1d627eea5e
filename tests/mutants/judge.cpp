// Tries the proofs or the property tests on each pack, and prints the guarantees that fail on the first pack that
// fails. usage: mutant_judge proofs|properties PACK...
#include "content/document.hpp"
#include "properties/check.hpp"
#include "solver/verdicts.hpp"
#include "tests/support/packs.hpp"

#include <algorithm>
#include <iostream>
#include <span>

namespace muster::testing {
namespace {

std::vector<Guarantee> unproved(const Pack& pack) {
  std::vector<Guarantee> found;
  for (const solver::Verdict& verdict : solver::prove_pack(pack, {}).verdicts) {
    if (verdict.outcome != solver::Outcome::proved) found.push_back(verdict.guarantee);
  }
  return found;
}

std::vector<Guarantee> broken(const Pack& pack) {
  std::vector<Guarantee> found;
  for (const properties::Tested& tested : properties::test_pack(pack, {}).guarantees) {
    if (tested.failure) found.push_back(tested.guarantee);
  }
  return found;
}

void judge(bool by_proofs, std::span<char*> paths) {
  for (const char* path : paths) {
    const content::Document document = content::read_pack(file_text(path)).document.value();
    std::string ids;
    for (const Guarantee guarantee : by_proofs ? unproved(document.pack) : broken(document.pack)) {
      const std::string id(promise_of(guarantee).id);
      if (std::ranges::count(document.waivers, id, &content::Waiver::id) == 0) ids += id + " ";
    }
    if (ids.empty()) continue;
    std::cout << ids << "(" << document.pack.name << ")\n";
    return;
  }
}

} // namespace
} // namespace muster::testing

int main(int count, char** words) try {
  const std::span<char*> arguments(words, static_cast<std::size_t>(count));
  if (arguments.size() < 3) throw std::runtime_error("usage: mutant_judge proofs|properties PACK...");
  muster::testing::judge(arguments[1] == std::string_view("proofs"), arguments.subspan(2));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

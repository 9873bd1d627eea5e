// The reports of `ask`.
#pragma once

#include "content/document.hpp"
#include "engine/trace/shows.hpp"
#include "solver/questions/answer.hpp"
#include "solver/questions/odds.hpp"

namespace muster::cli {

struct Answered {
  std::optional<std::string> root; ///< as `--root` gave it
  content::Question question;
  content::Scope scope;
  std::optional<Int> threshold{}; ///< for `cap`
  solver::Bracket bracket{};
  std::optional<std::string> witness{};
  bool out_of_time = false;
};

/// A line under an answer, such as "  why:     ...". Empty if the text is.
std::string labelled(std::string_view label, const std::string& text, bool colour);

/// Absent if the bracket straddles the threshold.
std::optional<bool> exceeds(const Answered& answered);

/// What the answer's witness shows. It is an error only if it exceeds the threshold.
engine::Shows shows_of(const content::Document& document, const Answered& answered);

std::string answer_text(const content::Document& document, const Answered& answered, bool colour);
std::string answer_json(const content::Document& document, const Answered& answered);

/// Every field of `scope` must be set.
std::string odds_text(const Pack& pack, const content::Scope& scope, const solver::Odds& odds, bool colour);
std::string odds_json(const Pack& pack, const solver::Odds& odds);

} // namespace muster::cli

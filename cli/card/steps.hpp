// The steps by which `check_pack` fills in a card.
#pragma once

#include "card.hpp"
#include "cli/chance/sample.hpp"
#include "content/document.hpp"
#include "engine/trace/shows.hpp"
#include "solver/model/model.hpp"
#include "solver/verdicts.hpp"

#include <functional>

namespace muster::cli {

/// Gives the path of the trace, if it was written.
using SaveWitness =
    std::function<std::optional<std::string>(std::string_view subject, const engine::Script&, engine::Shows)>;

/// What a witness of the finding shows: its message, its notes as the cause, and its help.
engine::Shows shows_of(const content::Document& document, const content::Finding& finding);

/// Does nothing if the trace was not written.
void attach_witness(content::Finding& finding, const Card& card, std::optional<std::string> path);

/// Whether some waiver of that id covers the whole pack, or is `for` one of these names.
bool is_waived(const content::Document& document, std::string_view id, const std::vector<std::string>& names);

/// Whether each case that the finding stands for has a waiver.
bool is_waived(const content::Document& document, const content::Finding& finding);

/// Adds an error for each broken expectation, and a warning for each expectation that the bracket does not decide.
void enforce_expectations(const solver::Model& model, const content::Document& document, const SaveWitness& save,
                          Card& card);

/// The same for each expectation of a chance.
void enforce_chances(const content::Document& document, const Sampling& sampling, const SaveWitness& save, Card& card);

/// Any witness makes a row violated. A row is proved only if its tests also reached every required situation.
void add_rows(const content::Document& document, const std::vector<solver::Verdict>& verdicts,
              const properties::Results& tests, const SaveWitness& save_solved, const SaveWitness& save_tested,
              Card& card);

/// A waiver with nothing to waive is reported. Under `strict` none applies, and each is an error.
void apply_waivers(const content::Document& document, bool strict, Card& card);

} // namespace muster::cli

// Searches for small edits that meet some goals. It may be clever or lucky: `check` judges whatever it finds.
#pragma once

#include "cli/load.hpp"
#include "goals.hpp"

#include <map>
#include <mutex>

namespace muster::cli {

inline constexpr std::size_t most_adjustments = 4; ///< of one edit, unless some of them move together

/// The pack, the moves and the progress line must outlive it.
class EditSearch {
public:
  EditSearch(const parts::PackFiles& pack, const std::vector<Move>& moves, std::size_t jobs, Deadline deadline,
             ProgressLine& progress)
      : pack_(pack), moves_(moves), jobs_(jobs), deadline_(deadline), progress_(progress) {}

  /// A goal that it has already is left out.
  void add(const std::vector<Goal>& goals);

  /// The edit is never offered again.
  void reject(const Edit& edit);

  /// Of the edits found with the fewest fields, the one that is smallest and that changes the pace least.
  std::optional<Edit> best();

  /// The edit that came nearest in the last search that found none. Empty if nothing helped.
  [[nodiscard]] const Edit& nearest() const { return nearest_; }

  [[nodiscard]] Int tried() const { return std::ssize(distances_); }
  [[nodiscard]] bool out_of_time() const { return deadline_ && std::chrono::steady_clock::now() >= *deadline_; }

private:
  struct Scored {
    Edit edit;
    double distance = 0;
  };

  double distance(const Edit& edit);
  std::vector<Scored> score_each(std::size_t count, const std::function<Scored(std::size_t)>& score) const;
  std::vector<const Move*> promising(const Scored& base, const std::vector<const Move*>& moves);
  std::vector<Scored> walk_all(const Scored& base);
  Scored walk(const Scored& base, const Move& move);
  Scored move_together(const Scored& base);
  Edit relaxed(Edit edit);
  Edit least_disturbing(const std::vector<Scored>& passing);

  const parts::PackFiles& pack_;
  const std::vector<Move>& moves_;
  std::size_t jobs_;
  Deadline deadline_;
  ProgressLine& progress_;
  std::vector<Goal> goals_;
  std::set<std::string> rejected_;
  std::set<const Move*> sufficed_;
  Edit nearest_;
  std::mutex mutex_;
  std::map<std::string, std::vector<double>> distances_; ///< of each edit tried, from each goal that there was then
};

} // namespace muster::cli

#include "parallel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <ostream>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace muster::cli {

std::size_t core_count() {
#ifdef __linux__
  // A container may be given fewer cores than its machine has.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<std::size_t>(CPU_COUNT(&allowed));
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void for_each_in_parallel(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count; // the other threads begin no more tasks
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  for (std::size_t worker = 1; worker < std::min(jobs, count); ++worker)
    workers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& worker : workers) worker.get();
}

void for_each_in_parallel(std::size_t count, std::size_t jobs, const Console& console,
                          const std::function<void(std::size_t)>& task, std::string_view verb) {
  ProgressLine progress(console);
  std::mutex mutex;
  std::size_t done = 0;
  const auto show = [&](std::size_t finished) {
    const std::scoped_lock lock(mutex);
    done += finished;
    progress.show(done < count ? fmt::format("{} {} of {}", verb, done, count) : "");
  };
  show(0);
  for_each_in_parallel(count, jobs, [&](std::size_t index) {
    task(index);
    show(1);
  });
}

} // namespace muster::cli

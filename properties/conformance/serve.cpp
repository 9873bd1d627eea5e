#include "serve.hpp"

#include "engine/trace/reading.hpp"
#include "engine/trace/write.hpp"
#include "vectors/protocol.hpp"

#include <istream>
#include <ostream>

namespace muster::conformance {
namespace {

using namespace engine::reading;
using engine::BadLine;

enum class Op { hello, load, start, step, random };

constexpr auto names(Op /*op*/) { return words("hello", "load", "start", "step", "random"); }

struct Server {
  const Director& director;
  std::shared_ptr<const Content> content;
  std::optional<Snapshot> state;
};

bool can_be_drawn(const Sample& sample) {
  constexpr Int most_values = 100'000;
  if (sample.count < 0 || sample.count > most_values) return false;
  if (sample.starts != 0 && !Range<Int>{1, 4}.contains(sample.stream)) return false;
  Int total = 0;
  for (const Int arg : sample.args) {
    if (arg < 0 || (sample.draw == Draw::weighted && arg > INT64_MAX - total)) return false;
    if (sample.draw == Draw::weighted) total += arg;
  }
  if (sample.draw == Draw::range) return sample.args.size() == 2 && sample.args[0] <= sample.args[1];
  return sample.draw == Draw::bits || total > 0;
}

Sample sample_of(const Json& request) {
  Sample sample{digits_of(required(request, "seed"), "seed")};
  take(request, "starts", sample.starts);
  take(request, "stream", sample.stream);
  take(request, "draw", sample.draw);
  take(request, "count", sample.count);
  for (const Json& arg : required(request, "args")) sample.args.push_back(static_cast<Int>(digits_of(arg, "args")));
  if (!can_be_drawn(sample)) throw BadLine("no such draws can be made");
  return sample;
}

std::string load(Server& server, const Json& request) {
  std::string source;
  take(request, "source", source);
  server.state.reset();
  server.content = content_of(source);
  if (!server.content) throw BadLine("the pack is malformed");
  return std::string(ok_reply);
}

std::string start(Server& server, const Json& request) {
  if (!server.content) throw BadLine("no pack is loaded");
  const Pack& pack = server.content->pack;
  server.state = first_snapshot(pack, digits_of(required(request, "seed"), "seed"), difficulty_of(pack, request));
  return std::string(ok_reply);
}

std::string take_step(Server& server, const Json& request) {
  if (!server.state) throw BadLine("no run has started");
  const Input input = input_of(request);
  Step result = server.director(server.content->pack, std::move(*server.state), input);
  server.state = std::move(result.next);
  return engine::outcome_text(server.content->pack, result.events, engine::totals_of(*server.state));
}

std::string reply_to(Server& server, std::string_view line) {
  try {
    const Json request = parse_object(line);
    Op op{};
    take(request, "op", op);
    switch (op) {
    case Op::load: return load(server, request);
    case Op::start: return start(server, request);
    case Op::step: return take_step(server, request);
    case Op::random: return sample_exchange(sample_of(request)).expect;
    case Op::hello: break;
    }
    return hello_exchange().expect;
  } catch (const BadLine& bad) {
    return R"({"error":)" + in_quotes(bad.what()) + '}';
  }
}

} // namespace

void serve(std::istream& requests, std::ostream& replies, const Director& director) {
  Server server{director};
  for (std::string line; replies && std::getline(requests, line);) {
    if (line.find_first_not_of(" \t\r") != std::string::npos) replies << reply_to(server, line) << '\n' << std::flush;
  }
}

} // namespace muster::conformance

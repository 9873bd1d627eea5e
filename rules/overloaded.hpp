#pragma once

namespace muster {

/// Makes one visitor of several lambdas.
template <class... Cases> struct Overloaded : Cases... { using Cases::operator()...; };

template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace muster

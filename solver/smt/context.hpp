// The Z3 context behind terms. Only this folder's sources include it.
#pragma once

#include <z3.h>

#include <vector>

namespace muster::solver {

Z3_context& present_context();

/// Every distinct node under `roots`, in an order that depends on the formula alone.
std::vector<Z3_ast> nodes_under(std::vector<Z3_ast> roots);

Z3_decl_kind kind_of(Z3_ast node);

} // namespace muster::solver

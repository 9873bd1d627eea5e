# The solver spends its time in these folders, in the rules and in Z3, so the rest of it is cold.
add_library(muster_search OBJECT)
muster_sources(muster_search model bounds)
target_link_libraries(muster_search PRIVATE muster_trace muster_content muster_monitors fmt::fmt)

muster_library(solver SOURCES . PUBLIC muster_trace muster_content PRIVATE muster_search muster_monitors fmt::fmt muster_z3)
muster_cold(muster_solver)

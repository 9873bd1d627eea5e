muster_library(solver SOURCES . PUBLIC muster_trace muster_content PRIVATE muster_monitors fmt::fmt PkgConfig::Z3)

muster_library(solver FOLDERS . smt search questions proofs lints PUBLIC muster_trace muster_content
               PRIVATE muster_monitors fmt::fmt PkgConfig::Z3)

# Apart, so that what only judges a trace links no RapidCheck.
muster_library(monitors FOLDERS monitors PUBLIC muster_trace PRIVATE fmt::fmt)
muster_library(properties FOLDERS . hosts PUBLIC muster_monitors PRIVATE fmt::fmt rapidcheck)
# The vectors are apart too: they may depend on no generator, and a second compiler builds them alone.
muster_library(vectors FOLDERS conformance/vectors PUBLIC muster_trace PRIVATE muster_content fmt::fmt)
muster_library(conformance FOLDERS conformance PUBLIC muster_vectors muster_monitors
               PRIVATE muster_properties muster_content fmt::fmt nlohmann_json::nlohmann_json)
# Each script runs once, and is slow to optimise.
target_compile_options(muster_vectors PRIVATE -O1)

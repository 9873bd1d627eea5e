# The monitors are a library of their own, so that a program that only judges a trace links no RapidCheck.
muster_library(monitors SOURCES monitors PUBLIC muster_trace PRIVATE muster_content fmt::fmt)
# So are the vectors, which must not depend on a generator, and which a second compiler builds alone.
muster_library(vectors SOURCES conformance/vectors PUBLIC muster_trace PRIVATE muster_content fmt::fmt)
muster_library(conformance SOURCES conformance PUBLIC muster_vectors muster_monitors muster_platform
               PRIVATE muster_properties muster_content fmt::fmt nlohmann_json::nlohmann_json rapidcheck)
muster_library(audit SOURCES audit PUBLIC muster_monitors PRIVATE muster_content fmt::fmt)
muster_library(pack_generator SOURCES packs.cpp json_generators.cpp PUBLIC muster_rules PRIVATE fmt::fmt rapidcheck)
muster_library(properties SOURCES . PUBLIC muster_monitors muster_pack_generator PRIVATE fmt::fmt rapidcheck)
muster_one_unit(muster_properties)
muster_cold(muster_audit muster_vectors muster_conformance muster_pack_generator)

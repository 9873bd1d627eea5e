muster_library(trace FOLDERS trace PUBLIC muster_rules PRIVATE muster_content fmt::fmt nlohmann_json::nlohmann_json)

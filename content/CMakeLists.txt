muster_library(content FOLDERS . compiled json format resolve PUBLIC muster_rules PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

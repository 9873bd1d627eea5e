muster_library(trace FOLDERS trace PUBLIC muster_rules PRIVATE muster_content fmt::fmt nlohmann_json::nlohmann_json)
muster_library(page FOLDERS page PUBLIC muster_trace PRIVATE muster_content fmt::fmt nlohmann_json::nlohmann_json)
muster_library(stage FOLDERS stage PUBLIC muster_rules
               PRIVATE Recast::Recast PkgConfig::Bullet PkgConfig::TinyGltf PkgConfig::TinyObj fmt::fmt
                       nlohmann_json::nlohmann_json)

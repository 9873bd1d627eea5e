muster_library(rules FOLDERS .)

muster_library(rules FOLDERS . phases squads)

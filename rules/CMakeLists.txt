muster_library(rules FOLDERS . spawning squads)

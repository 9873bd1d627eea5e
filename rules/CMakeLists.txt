muster_library(rules SOURCES .)

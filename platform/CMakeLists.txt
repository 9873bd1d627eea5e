muster_library(platform SOURCES . PRIVATE $<$<BOOL:${WIN32}>:reproc>)
muster_cold(muster_platform)

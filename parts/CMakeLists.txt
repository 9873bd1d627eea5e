muster_library(parts SOURCES . PUBLIC muster_content PRIVATE fmt::fmt "${MUSTER_CSV_LIBRARY}")
target_include_directories(muster_parts SYSTEM PRIVATE "${MUSTER_CSV_DIR}")
muster_cold(muster_parts)
muster_one_unit(muster_parts)

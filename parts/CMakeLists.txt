muster_library(parts SOURCES . PUBLIC muster_content PRIVATE fmt::fmt muster_csv)
muster_cold(muster_parts)
muster_one_unit(muster_parts)

# Apart, so that what only judges a trace links no RapidCheck.
muster_library(monitors FOLDERS monitors PUBLIC muster_trace PRIVATE fmt::fmt)
muster_library(properties FOLDERS . hosts PUBLIC muster_monitors PRIVATE fmt::fmt rapidcheck)

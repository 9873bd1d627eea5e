// What a game on Windows has included before it includes Muster. Microsoft's <windows.h> also defines `min` and `max`,
// which MinGW's leaves out because its own standard library cannot bear them.
#pragma once

#include <bits/stdc++.h>
#include <windows.h>

#ifndef near
#error "this <windows.h> does not define `near`, so the test would show nothing"
#endif
#undef min
#undef max
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char

#include <muster/muster.h>
#include <muster/reader.hpp>
#include <muster/rules.hpp>

#if !defined(near) || !defined(min) || !defined(max)
#error "Muster's headers must leave the game's macros as they were"
#endif

inline bool have_triggers(const muster::Cue& cue, const muster::Encounter& encounter) {
  return cue.trigger_radius() && encounter.trigger_radius();
}

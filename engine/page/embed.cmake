# cmake -DOUTPUT=web.cpp -P embed.cmake writes the functions of web.hpp.

# One literal for each file, since compilers limit a literal's length.
function(embed name)
  string(APPEND code "std::string muster::page::${name}() {\n  std::string text;\n")
  foreach(file IN LISTS ARGN)
    file(READ "${CMAKE_CURRENT_LIST_DIR}/web/${file}" text)
    string(APPEND code "  text += R\"muster(${text})muster\";\n")
  endforeach()
  set(code "${code}  return text;\n}\n" PARENT_SCOPE)
endfunction()

set(code "#include \"engine/page/web.hpp\"\n")
embed(web_markup page.html)
embed(web_matches_markup matches.html)
embed(web_style page.css matches.css)
# These files are joined into one script, so a file's top-level code may use only the files listed before it.
embed(web_shared_script dom.js tables.js charts.js bands.js histogram.js matches.js)
embed(web_script run.js playhead.js palette.js camera.js ground.js layout.js overlays.js map.js lanes.js series.js
                 paint.js plots.js log.js inspector.js legend.js heading.js bookmark.js controls.js main.js)
embed(web_matches_script matches_main.js)
file(WRITE "${OUTPUT}" "${code}")

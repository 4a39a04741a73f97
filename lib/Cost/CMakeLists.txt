kerf_add_library(KerfCost
  Amount.cpp
  Bufferized.cpp
  Conflicts.cpp
  Cost.cpp
  CostPass.cpp
  Counter.cpp
  Json.cpp
  Page.cpp
  Peak.cpp
  Print.cpp
  Reasons.cpp
  Sites.cpp
  Sizes.cpp

  LINK
  KerfBufferize

  MLIR
  MLIRBufferizationTransforms
  MLIRPass
  MLIRTransforms
)
kerf_tablegen(KerfCost Cost/Passes.td Cost/Passes.h.inc -gen-pass-decls -name Cost)

# The parts of the page become one string literal.
set(parts Page/page.html Page/page.css Page/chart.js Page/box.js Page/page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
list(POP_FRONT parts skeleton)
file(READ ${skeleton} page)
foreach(part IN LISTS parts)
  file(READ ${part} text)
  string(REPLACE "/* ${part} */" "${text}" page "${page}")
endforeach()
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"kerf(@page@)kerf\"\n" @ONLY)
target_include_directories(KerfCost PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

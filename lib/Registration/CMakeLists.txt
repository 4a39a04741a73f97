kerf_add_library(KerfRegistration
  Registration.cpp

  LINK
  KerfBufferize
  KerfCanonicalize
  KerfCheck
  KerfCost
  KerfSimplify
  KerfTransform
)

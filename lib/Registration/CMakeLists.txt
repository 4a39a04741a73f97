kerf_add_library(KerfRegistration
  Registration.cpp

  LINK
  KerfCanonicalize
  KerfCheck
  KerfCost
  KerfSimplify
  KerfTransform
)

kerf_add_library(KerfRegistration
  Registration.cpp

  LINK
  KerfCheck
  KerfCost
  KerfSimplify
  KerfTransform
)

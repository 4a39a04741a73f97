kerf_add_library(KerfRegistration
  Registration.cpp

  LINK
  KerfCost
)

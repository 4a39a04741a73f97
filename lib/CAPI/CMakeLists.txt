kerf_add_library(KerfCAPI
  Registration.cpp

  LINK
  KerfRegistration
)

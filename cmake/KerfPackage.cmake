# Installs the CMake package and describes the .deb. Layers and tools install
# themselves; see KerfTargets.cmake.

include(CMakePackageConfigHelpers)

install(FILES include/kerf/Registration.h ${PROJECT_BINARY_DIR}/include/kerf/Version.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kerf)
install(DIRECTORY include/kerf-c TYPE INCLUDE)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/kerf)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Kerf)
install(EXPORT KerfTargets NAMESPACE Kerf:: DESTINATION ${package_dir})
get_property(KERF_LAYERS GLOBAL PROPERTY KERF_LAYERS)
configure_package_config_file(cmake/KerfConfig.cmake.in package/KerfConfig.cmake
  INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
  NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/KerfConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
install(FILES cmake/KerfLinkMLIR.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Kerf maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  # The tools' dependencies are read from the binaries. The plugin and the
  # libraries need more only when they are used.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # dpkg-shlibdeps does not always list this one.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libllvm${LLVM_VERSION_MAJOR})
  string(REPLACE N ${LLVM_VERSION_MAJOR} CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "mlir-N-tools, libmlir-N-dev, llvm-N-dev")
  include(CPack)
endif()

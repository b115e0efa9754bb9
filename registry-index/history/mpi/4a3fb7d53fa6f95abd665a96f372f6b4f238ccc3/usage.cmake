# The variables of CMake's own module. C++ programs use the C interface.
foreach(_mpi_language C CXX)
  set(MPI_${_mpi_language}_FOUND TRUE)
  set(MPI_${_mpi_language}_VERSION "${MPI_VERSION}")
  set(MPI_${_mpi_language}_VERSION_MAJOR "${MPI_VERSION_MAJOR}")
  set(MPI_${_mpi_language}_VERSION_MINOR "${MPI_VERSION_MINOR}")
  set(MPI_${_mpi_language}_INCLUDE_DIRS "${MPI_INCLUDE_DIRS}")
  set(MPI_${_mpi_language}_INCLUDE_PATH "${MPI_INCLUDE_DIRS}")
  set(MPI_${_mpi_language}_LIBRARIES "${MPI_LIBRARIES}")
  get_target_property(MPI_${_mpi_language}_COMPILE_DEFINITIONS nativeports::mpi INTERFACE_COMPILE_DEFINITIONS)
endforeach()
unset(_mpi_language)
set(MPI_INCLUDE_PATH "${MPI_INCLUDE_DIRS}")

# Open MPI 4's header calls into its C++ library unless told not to, and many projects take the libraries alone.
find_library(MPI_CXX_BINDINGS_LIBRARY NAMES mpi_cxx mpichcxx mpicxx PATHS "${MPI_LIBRARY_DIR}" NO_DEFAULT_PATH)
if(MPI_CXX_BINDINGS_LIBRARY)
  list(INSERT MPI_CXX_LIBRARIES 0 "${MPI_CXX_BINDINGS_LIBRARY}")
endif()
unset(MPI_CXX_BINDINGS_LIBRARY CACHE)

find_program(MPIEXEC_EXECUTABLE NAMES "mpiexec.${MPI_IMPLEMENTATION}" mpiexec mpirun NAMES_PER_DIR HINTS "${MPI_ROOT_DIR}/bin")
set(MPIEXEC_NUMPROC_FLAG -n)

if(${CMAKE_FIND_PACKAGE_NAME}_FIND_REQUIRED_Fortran)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "the mpi port has no Fortran interface")
endif()

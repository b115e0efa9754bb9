program ranks
  use mpi_f08
  integer :: total
  character(20) :: name
  call get_command_argument(1, name)
  call MPI_Init()
  call MPI_Allreduce(1, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
  print '(a,a,i0,a)', trim(name), ' has ', total, ' ranks'
  call MPI_Finalize()
end program

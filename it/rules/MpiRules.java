import static nativeports.mpi.MpiApi.*;

import nativeports.NativeException;
import nativeports.mpi.Mpi;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;

/** Names no handle's type, so that it compiles with MPICH and with Open MPI. */
public class MpiRules {
    public static void main(String[] args) {
        int[] number = {0};
        Rules.fails("MPI_T_cvar_get_num", Mpi.MPI_T_cvar_get_num(number), "MPI_T_ERR_NOT_INITIALIZED", null, () -> MPI_T_cvar_get_num(number));
        Rules.same(0, MPI_Initialized());
        MPI_Init((int[]) null, (PointerPointer<?>) null);
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
        Rules.same(1, MPI_Comm_size(MPI_COMM_WORLD));
        Rules.same("MPI_COMM_WORLD", MPI_Comm_get_name(MPI_COMM_WORLD));
        Rules.same(MPI_VERSION, MPI_Get_version().version());
        Rules.same(MPI_CONGRUENT, MPI_Comm_compare(MPI_COMM_WORLD, MPI_Comm_dup(MPI_COMM_WORLD)));
        Rules.same(12, MPI_Type_size(MPI_Type_contiguous(3, MPI_INT)));

        // MPICH gives each failure a code of its own.
        try {
            MPI_Send(number, 1, MPI_INT, 99, 0, MPI_COMM_WORLD);
            throw new AssertionError("rank 99 was taken");
        } catch (NativeException e) {
            Rules.same(MPI_Error_class(Mpi.MPI_Send(number, 1, MPI_INT, 99, 0, MPI_COMM_WORLD)), MPI_Error_class(e.code()));
            BytePointer text = new BytePointer(MPI_MAX_ERROR_STRING);
            IntPointer length = new IntPointer(1);
            Mpi.MPI_Error_string(e.code(), text, length);
            text.limit(length.get());
            Rules.fails("MPI_Send", e.code(), e.code() == MPI_ERR_RANK ? "MPI_ERR_RANK" : null, text, () -> {
                throw e;
            });
        }

        int[] received = new int[4];
        var status = MPI_Sendrecv(new int[] {5, 6}, 2, MPI_INT, 0, 7, received, 4, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD);
        Rules.same(7, status.MPI_TAG());
        Rules.same(2, MPI_Get_count(status, MPI_INT));
        Rules.same(new int[] {5, 6, 0, 0}, received);

        int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
        var file = MPI_File_open(MPI_COMM_SELF, "scratch", mode, MPI_INFO_NULL);
        Rules.same(0L, MPI_File_get_size(file));
        Rules.owned(file);
        Rules.same(false, new java.io.File("scratch").exists());
        MPI_Finalize();
        Rules.done();
    }
}

import static nativeports.libnetcdf.Libnetcdf.*;

import java.util.Arrays;

/** Writes and reads a variable through the zstd filter, which is a plugin of HDF5. */
class Job {
    public static void main(String[] args) throws Exception {
        int[] file = {0};
        int[] dimension = {0};
        int[] variable = {0};
        Check.equal(NC_NOERR, nc_create("/tmp/data.nc", NC_NETCDF4, file));
        nc_def_dim(file[0], "x", 4, dimension);
        nc_def_var(file[0], "v", NC_INT, 1, dimension, variable);
        Check.equal(NC_NOERR, nc_def_var_zstandard(file[0], variable[0], 3));
        nc_put_var_int(file[0], variable[0], new int[] {2, 3, 5, 7});
        Check.equal(NC_NOERR, nc_close(file[0]));
        int[] back = new int[4];
        nc_open("/tmp/data.nc", NC_NOWRITE, file);
        nc_get_var_int(file[0], variable[0], back);
        Check.equal("[2, 3, 5, 7]", Arrays.toString(back));
    }
}

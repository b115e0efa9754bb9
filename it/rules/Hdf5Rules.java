import static nativeports.hdf5.Hdf5Api.*;

import nativeports.hdf5.Hdf5;

public class Hdf5Rules {
    public static void main(String[] args) {
        H5Eset_auto2(H5E_DEFAULT, null, null);
        long code = Hdf5.H5Fopen("/missing/a.h5", H5F_ACC_RDONLY, H5P_DEFAULT);
        Rules.fails("H5Fopen", code, null, null, () -> H5Fopen("/missing/a.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
        Rules.fails("H5Fclose", Hdf5.H5Fclose(-5), null, null, () -> H5Fclose(-5));
        Rules.fails("H5Tget_size", Hdf5.H5Tget_size(-5), null, null, () -> H5Tget_size(-5));
        Rules.same(null, Hdf5.H5Tget_tag(-5));
        Rules.fails("H5Tget_tag", 0, null, null, () -> H5Tget_tag(-5));
        Rules.same(0, H5Iis_valid(-5));
        Rules.same(H5T_NO_CLASS, H5Tget_class(-5));
        Rules.same(H5_VERS_MINOR, H5get_libversion().minnum());

        long shape = H5Screate_simple(new long[] {2, 3, 4}, null);
        Rules.same(24L, H5Sget_simple_extent_npoints(shape));
        H5Sclose(shape);
        long pair = H5Tcreate(H5T_COMPOUND, 8);
        H5Tinsert(pair, "first", 0, H5T_NATIVE_INT());
        Rules.same("first", H5Tget_member_name(pair, 0));
        H5Tclose(pair);
        Rules.done();
    }
}

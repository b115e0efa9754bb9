import static nativeports.geos.Geos.*;

/** Intersects two squares, and has a C++ exception caught inside the library. */
class Job {
    public static void main(String[] args) throws Exception {
        var context = GEOS_init_r();
        var reader = GEOSWKTReader_create_r(context);
        var one = GEOSWKTReader_read_r(context, reader, "POLYGON((0 0, 4 0, 4 4, 0 4, 0 0))");
        var other = GEOSWKTReader_read_r(context, reader, "POLYGON((1 2, 9 2, 9 9, 1 9, 1 2))");
        double[] area = {0};
        GEOSArea_r(context, GEOSIntersection_r(context, one, other), area);
        Check.equal(6.0, area[0]);
        Check.equal(null, GEOSWKTReader_read_r(context, reader, "POLYGON(("));
    }
}

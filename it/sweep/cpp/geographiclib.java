import nativeports.libgeographiclib_dev.cpp.*;

/** Measures the meridian from the equator to the pole. */
class Job {
    public static void main(String[] args) throws Exception {
        double[] metres = new double[1];
        Geodesic.WGS84().Inverse(0, 0, 90, 0, metres);
        Check.near(10_001_965.729, metres[0], 0.001);
    }
}

import static nativeports.proj.Proj.*;

/** Projects Copenhagen to UTM, by codes that are in the database. */
class Job {
    public static void main(String[] args) throws Exception {
        PJ utm = proj_create_crs_to_crs(proj_context_create(), "EPSG:4326", "EPSG:32632", null);
        Check.near(
                691875.6, proj_trans(utm, PJ_FWD, proj_coord(55, 12, 0, 0)).xy().x(), 0.1);
    }
}

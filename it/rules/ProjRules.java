import static nativeports.proj.ProjApi.*;

import nativeports.proj.Proj;
import nativeports.proj.Proj.*;

public class ProjRules {
    public static void main(String[] args) {
        try (PJ_CONTEXT context = proj_context_create();
                PJ degrees = proj_create(context, "EPSG:4326");
                PJ ellipsoid = proj_get_ellipsoid(context, degrees);
                PJ toUtm = proj_create_crs_to_crs(context, "EPSG:4326", "EPSG:32632", null)) {
            proj_log_level(context, PJ_LOG_NONE);
            Rules.same(Proj.proj_get_name(degrees), proj_get_name(degrees));
            Rules.same(PJ_TYPE_GEOGRAPHIC_2D_CRS, proj_get_type(degrees));
            Rules.same(6378137.0, proj_ellipsoid_get_parameters(context, ellipsoid).out_semi_major_metre());
            Rules.same(-180.0, proj_get_area_of_use(context, degrees).out_west_lon_degree());
            Rules.same(null, proj_crs_get_datum(context, degrees));
            Rules.owned(proj_get_source_crs(context, toUtm));

            Rules.same(0, Proj.proj_context_set_database_path(context, "/missing/proj.db", (String[]) null, null));
            failsAsLast(context, "proj_context_set_database_path", "PROJ_ERR_OTHER",
                    () -> proj_context_set_database_path(context, "/missing/proj.db", (String[]) null, null));
            int code = Proj.proj_trans_array(toUtm, Proj.PJ_FWD, 1, proj_coord(99, 9, 0, 0));
            Rules.fails("proj_trans_array", code, "PROJ_ERR_COORD_TRANSFM_INVALID_COORD", proj_errno_string(code),
                    () -> proj_trans_array(toUtm, PJ_FWD, proj_coord(99, 9, 0, 0)));
            proj_errno_reset(toUtm);
            for (PJ_CONTEXT each : new PJ_CONTEXT[] {context, null}) {
                Rules.same(null, Proj.proj_create(each, "+proj=utm +zone=99"));
                failsAsLast(each, "proj_create", "PROJ_ERR_INVALID_OP_ILLEGAL_ARG_VALUE", () -> proj_create(each, "+proj=utm +zone=99"));
            }
        }
        Rules.done();
    }

    private static void failsAsLast(PJ_CONTEXT context, String function, String name, Runnable call) {
        int code = Proj.proj_context_errno(context);
        Rules.fails(function, code, name, proj_context_errno_string(context, code), call);
    }
}

import static nativeports.geos.GeosApi.*;

import nativeports.geos.Geos;
import nativeports.geos.Geos.*;

/** It never calls {@code initGEOS}, since closing must work without the global context. */
public class GeosRules {
    public static void main(String[] args) {
        try (var context = GEOS_init_r();
                GEOSWKTReader reader = GEOSWKTReader_create_r(context);
                GEOSWKBWriter writer = GEOSWKBWriter_create_r(context);
                GEOSGeometry square = GEOSWKTReader_read_r(context, reader, "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))")) {
            Rules.same(null, Geos.GEOSGeomFromWKT_r(context, "POINT ("));
            Rules.fails("GEOSGeomFromWKT_r", 0, null, null, () -> GEOSGeomFromWKT_r(context, "POINT ("));
            Rules.fails("GEOSGeomGetX_r", Geos.GEOSGeomGetX_r(context, square, new double[1]), null, null, () -> GEOSGeomGetX_r(context, square));
            int code = Geos.GEOSGeomGetNumPoints_r(context, square);
            Rules.fails("GEOSGeomGetNumPoints_r", code, null, null, () -> GEOSGeomGetNumPoints_r(context, square));
            code = Geos.GEOSRelatePattern_r(context, square, square, "*");
            Rules.fails("GEOSRelatePattern_r", code, null, null, () -> GEOSRelatePattern_r(context, square, square, "*"));

            Rules.same((byte) 0, GEOSDisjoint_r(context, square, square));
            Rules.same("Polygon", GEOSGeomType_r(context, square));
            Rules.same(GEOS_POLYGON, GEOSGeomTypeId_r(context, square));
            Rules.same(0, GEOSGetNumInteriorRings_r(context, square));
            Rules.same(0.0, GEOSDistance_r(context, square, square));
            byte[] bytes = GEOSWKBWriter_write_r(context, writer, square);
            Rules.same(2 * bytes.length, GEOSWKBWriter_writeHEX_r(context, writer, square).length());
            try (GEOSGeometry copy = GEOSGeomFromWKB_buf_r(context, bytes)) {
                Rules.same(16.0, GEOSArea_r(context, copy));
            }
            GEOSGeometry ring = GEOSGetExteriorRing_r(context, square);
            Rules.borrowed(ring);
            Rules.borrowed(GEOSGeom_getCoordSeq_r(context, ring));
            Rules.owned(GEOSPrepare_r(context, square));
            Rules.owned(GEOSSTRtree_create_r(context, 10));
            Rules.owned(GEOSBufferParams_create_r(context));
            Rules.owned(GEOSWKTWriter_create_r(context));
            Rules.owned(GEOSWKBReader_create_r(context));
            Rules.owned(GEOSCoordSeq_create_r(context, 1, 2));
            try (GEOSCoordSequence points = GEOSCoordSeq_clone_r(context, GEOSGeom_getCoordSeq_r(context, ring));
                    GEOSCoordSequence single = GEOSCoordSeq_create_r(context, 1, 2)) {
                Rules.same(4.0, GEOSCoordSeq_getXY_r(context, points, 1).x());
                Rules.owned(GEOSGeom_createLineString_r(context, points));
                Rules.fails("GEOSGeom_createLineString_r", 0, null, null, () -> GEOSGeom_createLineString_r(context, single));
            }
        }
        Rules.done();
    }
}

import static nativeports.gdal.GdalApi.*;

import nativeports.gdal.Gdal;
import nativeports.gdal.Gdal.*;

public class GdalRules {
    public static void main(String[] args) {
        GDALAllRegister();
        Gdal.GDALOpen("/missing/a.tif", Gdal.GA_ReadOnly);
        failsAsLast("GDALOpen", "CPLE_OpenFailed", () -> GDALOpen("/missing/a.tif", GA_ReadOnly));
        Rules.same(null, Gdal.VSIFOpenL("/vsimem/missing", "r"));
        Rules.fails("VSIFOpenL", 0, null, null, () -> VSIFOpenL("/vsimem/missing", "r"));
        Rules.fails("VSIUnlink", Gdal.VSIUnlink("/vsimem/missing"), null, null, () -> VSIUnlink("/vsimem/missing"));
        rasters();
        vectors();
        Rules.done();
    }

    private static void rasters() {
        try (GDALDatasetH file = GDALCreate(OGRGetDriverByName("GPKG"), "/vsimem/a.gpkg", 3, 2, 1, GDT_Byte, (String[]) null);
                OGRGeometryH point = OGR_G_CreateGeometry(wkbPoint)) {
            GDALRasterBandH band = GDALGetRasterBand(file, 1);
            GDALSetGeoTransform(file, new double[] {0, 1, 0, 0, 0, -1});
            Rules.same(CE_Failure, Gdal.GDALRasterIO(band, Gdal.GF_Read, 9, 0, 1, 1, new byte[1], 1, 1, Gdal.GDT_Byte, 0, 0));
            failsAsLast("GDALRasterIO", "CPLE_IllegalArg", () -> GDALRasterIO(band, GF_Read, 9, 0, 1, 1, new byte[1], 1, 1, GDT_Byte, 0, 0));
            Rules.same(CE_Warning, GDALGetRasterStatistics(band, 0, 0).result());
            Rules.same("/vsimem/a.gpkg", GDALGetDescription(file));
            Rules.same("", GDALGetDescription(band));
            Rules.same(0, OGR_DS_GetLayerCount(file));
            Rules.same("GPKG", OGR_Dr_GetName(GDALGetDatasetDriver(file)));
            Rules.same(true, GDALInfo(file, null).contains("Size is 3, 2"));
            Rules.borrowed(band);
            Rules.borrowed(GDALGetBandDataset(band));
            refused(() -> GDALGetRasterCount(point));
            refused(() -> Gdal.GDALGetRasterCount(band));
        }
    }

    private static void vectors() {
        try (OGRSpatialReferenceH degrees = OSRNewSpatialReference((String) null);
                OGRSpatialReferenceH utm = OSRNewSpatialReference((String) null);
                OGRDataSourceH file = OGR_Dr_CreateDataSource(GDALGetDriverByName("GeoJSON"), "/vsimem/a.json", (String[]) null)) {
            int code = Gdal.OSRImportFromProj4(utm, "+proj=missing");
            Rules.fails("OSRImportFromProj4", code, "OGRERR_CORRUPT_DATA", lastMessage(), () -> OSRImportFromProj4(utm, "+proj=missing"));
            OSRImportFromEPSG(degrees, 4326);
            OSRImportFromEPSG(utm, 32632);
            Rules.same(true, OSRExportToProj4(utm).startsWith("+proj=utm"));
            try (var toUtm = OCTNewCoordinateTransformation(degrees, utm)) {
                Rules.same(0, Gdal.OCTTransform(toUtm, 1, new double[] {99}, new double[] {9}, null));
                failsAsLast("OCTTransform", "CPLE_AppDefined", () -> OCTTransform(toUtm, 1, new double[] {99}, new double[] {9}, null));
            }
            OGRLayerH layer = GDALDatasetCreateLayer(file, "points", degrees, wkbUnknown, (String[]) null);
            try (OGRFeatureH feature = OGR_F_Create(OGR_L_GetLayerDefn(layer));
                    OGRGeometryH point = OGR_G_CreateFromWkb(CPLHexToBinary("0101000000000000000000F03F0000000000000040"), null);
                    OGRGeometryH many = OGR_G_ForceToMultiPoint(point)) {
                Rules.same("MULTIPOINT (1 2)", OGR_G_ExportToWkt(many));
                Rules.same(2.0, OGR_G_GetEnvelope(many).MaxY());
                Rules.owned(OGR_G_Buffer(many, 1, 4));
                OGR_F_SetGeometryDirectly(feature, many);
                Rules.borrowed(OGR_F_GetGeometryRef(feature));
                try (OGRGeometryH lost = OGR_G_CreateGeometry(wkbPoint)) {
                    Rules.fails("OGR_F_SetGeomFieldDirectly", OGRERR_FAILURE, "OGRERR_FAILURE", null, () -> OGR_F_SetGeomFieldDirectly(feature, 9, lost));
                }
            }
        }
    }

    private static void failsAsLast(String function, String name, Runnable call) {
        Rules.fails(function, Gdal.CPLGetLastErrorNo(), name, lastMessage(), call);
    }

    private static String lastMessage() {
        String message = Gdal.CPLGetLastErrorMsg().getString();
        Gdal.CPLErrorReset();
        return message;
    }

    private static void refused(Runnable call) {
        try {
            call.run();
        } catch (IllegalArgumentException expected) {
            return;
        }
        throw new AssertionError("a handle of another kind was taken");
    }
}

import static nativeports.libgdal_core.LibgdalCore.*;

import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.javacpp.PointerPointer;

/** Writes a GeoTIFF with a reference system from the database, and a DXF from a template in the data folder. */
class Job {
    public static void main(String[] args) throws Exception {
        GDALAllRegister();
        var system = OSRNewSpatialReference((String) null);
        Check.equal(0, OSRImportFromEPSG(system, 32632));
        var image =
                GDALCreate(GDALGetDriverByName("GTiff"), "/tmp/map.tif", 4, 4, 1, GDT_Byte, (PointerPointer<?>) null);
        GDALSetSpatialRef(image, system);
        GDALClose(image);
        Check.equal("WGS 84 / UTM zone 32N", OSRGetName(GDALGetSpatialRef(GDALOpen("/tmp/map.tif", GA_ReadOnly))));
        GDALClose(
                GDALCreate(GDALGetDriverByName("DXF"), "/tmp/map.dxf", 0, 0, 0, GDT_Unknown, (PointerPointer<?>) null));
        Check.contains("$ACADVER", Files.readString(Path.of("/tmp/map.dxf")));
    }
}

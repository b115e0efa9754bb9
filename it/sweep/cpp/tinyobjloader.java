import java.nio.file.*;
import nativeports.libtinyobjloader_dev.cpp.*;

/** Reads a model with one rectangle, and looks up the corners of its triangles. */
class Job {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(
                Path.of(args[0], "sail.obj"), "o sail\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n");
        try (ObjReaderConfig config = new ObjReaderConfig();
                ObjReader reader = new ObjReader()) {
            config.mtl_search_path(args[0]);
            Check.that(reader.ParseFromFile(file.toString(), config), "the file is read");
            shape_t shape = reader.GetShapes().get(0);
            Check.equal("sail", shape.name());
            Check.equal(2, shape.mesh().num_face_vertices().length);
            float[] vertices = reader.GetAttrib().vertices();
            double heights = 0;
            for (index_t corner : shape.mesh().indices()) {
                heights += vertices[3 * corner.vertex_index() + 1];
            }
            Check.equal(9.0, heights);
        }
    }
}

import static nativeports.assimp.Assimp.*;

/** Imports a square, and splits it into triangles. */
class Job {
    public static void main(String[] args) throws Exception {
        String square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
        var scene = aiImportFileFromMemory(square, square.length(), aiProcess_Triangulate, "obj");
        Check.equal(2, new aiMesh(scene.mMeshes().get(0)).mNumFaces());
    }
}

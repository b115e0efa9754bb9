import java.util.ArrayList;
import java.util.List;
import nativeports.libpolyclipping_dev.cpp.*;

/** Intersects two squares. */
class Job {
    public static void main(String[] args) throws Exception {
        try (Clipper clipper = new Clipper()) {
            clipper.AddPaths(List.of(square(0)), PolyType.ptSubject, true);
            clipper.AddPaths(List.of(square(60)), PolyType.ptClip, true);
            List<List<IntPoint>> solution = new ArrayList<>();
            Check.that(
                    clipper.Execute(
                            ClipType.ctIntersection, solution, PolyFillType.pftNonZero, PolyFillType.pftNonZero),
                    "it clips");
            Check.equal(1, solution.size());
            Check.near(1600, Functions.Area(solution.get(0)), 0);
        }
    }

    private static List<IntPoint> square(int from) {
        int to = from + 100;
        return List.of(new IntPoint(from, from), new IntPoint(to, from), new IntPoint(to, to), new IntPoint(from, to));
    }
}

package example;

import static nativeports.shapes.Shapes.*;

import nativeports.Errno;

/** Calls the project's own C code, once in each of the ways that differ between platforms. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.out.println(System.getProperty("os.name") + " " + System.getProperty("os.arch") + ": "
                + shapes_name().getString());
        try (shapes_box box = shapes_square(3);
                shapes_visitor squared = shapes_visitor.of(corner -> corner * corner)) {
            System.out.print("area " + shapes_area(box) + ", made " + shapes_made());
            System.out.print(", corners " + shapes_visit(squared) + ", path " + shapes_path(3, 1.5, 2.0, 4.0));
        }
        shapes_path(0);
        int error = Errno.get();
        System.out.println(", " + Errno.name(error));
    }
}

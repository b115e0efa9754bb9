import static nativeports.libopencv_imgproc_dev.cpp.Functions.*;

import nativeports.libopencv_core_dev.cpp.*;

/** Makes a colour matrix, turns it grey, blurs it and scales it. */
class Job {
    public static void main(String[] args) throws Exception {
        try (Mat colour = new Mat(4, 6, Functions.CV_8UC3, new Scalar(0, 0, 255));
                Mat grey = new Mat();
                Mat small = new Mat()) {
            Check.equal(3, colour.channels());
            cvtColor(colour, grey, COLOR_BGR2GRAY);
            GaussianBlur(grey, grey, new Size(3, 3), 0);
            resize(grey, small, new Size(3, 2));
            Check.equal(2, small.rows());
            Check.equal(1, small.channels());
            Check.near(76, Functions.mean(small).get(0), 0);
        }
    }
}

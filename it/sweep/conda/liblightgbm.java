import static nativeports.liblightgbm.Liblightgbm.*;

import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Learns a step function, with OpenMP. */
class Job {
    public static void main(String[] args) throws Exception {
        double[] inputs = new double[200];
        float[] labels = new float[200];
        for (int i = 0; i < 200; i++) {
            inputs[i] = i;
            labels[i] = i < 100 ? 1 : 9;
        }
        PointerPointer<Pointer> data = new PointerPointer<>(1);
        PointerPointer<Pointer> booster = new PointerPointer<>(1);
        Check.equal(0, LGBM_DatasetCreateFromMat(inputs, C_API_DTYPE_FLOAT64, 200, 1, 1, "verbose=-1", null, data));
        LGBM_DatasetSetField(data.get(), "label", labels, 200, C_API_DTYPE_FLOAT32);
        LGBM_BoosterCreate(data.get(), "objective=regression learning_rate=0.5 verbose=-1", booster);
        for (int round = 0; round < 30; round++) {
            LGBM_BoosterUpdateOneIter(booster.get(), new int[1]);
        }
        double[] predicted = new double[200];
        LGBM_BoosterPredictForMat(
                booster.get(),
                inputs,
                C_API_DTYPE_FLOAT64,
                200,
                1,
                1,
                C_API_PREDICT_NORMAL,
                0,
                -1,
                "",
                new long[1],
                predicted);
        Check.near(1, predicted[10], 0.05);
        Check.near(9, predicted[190], 0.05);
    }
}

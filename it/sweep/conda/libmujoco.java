import static nativeports.libmujoco.Libmujoco.*;

import java.nio.file.Files;
import java.nio.file.Path;

/** Lets a ball fall for a second. */
class Job {
    public static void main(String[] args) throws Exception {
        Files.writeString(
                Path.of("/tmp/ball.xml"),
                "<mujoco><worldbody><body><freejoint/><geom size='0.1'/></body></worldbody></mujoco>");
        var model = mj_loadXML("/tmp/ball.xml", null, new byte[200], 200);
        var data = mj_makeData(model);
        for (int step = 0; step < 500; step++) {
            mj_step(model, data);
        }
        Check.near(-9.81 / 2, data.qpos().get(2), 0.02);
    }
}

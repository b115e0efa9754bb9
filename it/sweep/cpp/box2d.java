import nativeports.libbox2d_dev.cpp.*;

/** Drops a box on the ground, where it comes to rest. */
class Job {
    public static void main(String[] args) throws Exception {
        try (b2World world = new b2World(new b2Vec2(0, -10))) {
            b2BodyDef ground = new b2BodyDef();
            ground.position().Set(0, -5);
            b2PolygonShape slab = new b2PolygonShape();
            slab.SetAsBox(20, 5);
            world.CreateBody(ground).CreateFixture(slab, 0);

            b2BodyDef falling = new b2BodyDef();
            falling.type(b2BodyType.b2_dynamicBody);
            falling.position().Set(0, 3);
            b2Body box = world.CreateBody(falling);
            b2PolygonShape square = new b2PolygonShape();
            square.SetAsBox(0.5f, 0.5f);
            b2FixtureDef fixture = new b2FixtureDef();
            fixture.shape(square);
            fixture.density(1);
            fixture.friction(0.3f);
            box.CreateFixture(fixture);

            for (int step = 0; step < 120; step++) {
                world.Step(1 / 60f, 6, 2);
            }
            Check.near(0.5, box.GetPosition().y(), 0.03);
            Check.near(0, box.GetAngle(), 0.01);
        }
    }
}

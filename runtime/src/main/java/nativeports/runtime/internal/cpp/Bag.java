package nativeports.runtime.internal.cpp;

/** The copies of a call's arguments, where C++ may go on pointing into them. */
@SuppressWarnings("NullAway")
final class Bag extends CppObject {
    /** Whether more than one object holds it. */
    boolean isShared;

    private boolean isHeld;

    Bag(Layer layer) {
        super(null);
        address = layer.serve(Layer.NEW_BAG, 0);
        life = new Life(this, layer, layer.service(Layer.DELETE_BAG), address);
    }

    void beHeld() {
        isShared |= isHeld;
        isHeld = true;
    }
}

package actions

// The actions that lay out a base.
const (
	DragShape     Action = "drag_shape"
	PickBlueprint Action = "pick_blueprint"
	SaveBlueprint Action = "save_blueprint"
)

var blueprintRows = section(Building, InMatch, []Row{{
	Action: DragShape, Key: "Alt+G",
	Name: "blueprint.shape", Use: "blueprint.shape_use", TouchUse: "blueprint.shape_touch",
}, {
	Action: PickBlueprint, Key: "Alt+P",
	Name: "blueprint.pick", Use: "blueprint.pick_use", TouchUse: "blueprint.pick_touch",
}, {
	Action: SaveBlueprint, Key: "Alt+O",
	Name: "blueprint.save", Use: "blueprint.save_use", TouchUse: "blueprint.save_touch",
}})

# Makes the files blender*.*, as `blender --background --factory-startup --python blender.py` in this folder.
# The level is an L of 300 square metres, a mirrored instance of it, and a smaller one that is turned within a parent.
import math

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
floor = bpy.data.meshes.new("floor")
floor.from_pydata([(20, 10, 0), (10, 10, 0), (10, 20, 0), (0, 20, 0), (0, 0, 0), (20, 0, 0)], [], [range(6)])


def add(name, mesh, **fields):
    made = bpy.data.objects.new(name, mesh)
    for key, value in fields.items():
        setattr(made, key, value)
    bpy.context.scene.collection.objects.link(made)
    return made


add("plain", floor)
add("mirrored", floor, scale=(-1, 1, 1), location=(-5, 0, 0))
upstairs = add("upstairs", None, location=(40, 30, 3), rotation_euler=(0, 0, math.pi / 2))
add("turned", floor, parent=upstairs, scale=(0.5, 1, 1))

bpy.ops.export_scene.fbx(filepath="blender.fbx", use_metadata=False)
bpy.ops.export_scene.fbx(filepath="blender_z_up.fbx", use_metadata=False, axis_up="Z", axis_forward="Y",
                         apply_scale_options="FBX_SCALE_ALL")
bpy.ops.export_scene.gltf(filepath="blender.glb")

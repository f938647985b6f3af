# YOLOv8 with oriented boxes, cut down for one class of simple object on a weak CPU:
# narrower, ReLU, no bottom-up neck, and no head at stride 32 (large cards are found in a shrunk picture).
nc: 1
reg_max: 8
activation: nn.ReLU()

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [24, 3, 2]]
  - [-1, 1, Bottleneck, [24]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 2, C2f, [48, True]] # 4: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, C2f, [96, True]] # 6: stride 16
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 1, C2f, [128, True]] # 8: stride 32

head:
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 6], 1, Concat, [1]]
  - [-1, 1, C2f, [64]] # 11
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, C2f, [32]] # 14
  - [[14, 11], 1, OBB, [nc, 1]]

# A YOLO in Ultralytics' notation, cut down for one class of simple object on a weak CPU: narrow, ReLU, and with one
# output, at stride 8 (large cards are found in a shrunk picture). detector.py puts the oriented-box head on it.
nc: 1
activation: nn.ReLU(inplace=True)

backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]] # 3: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, Bottleneck, [96, True, 1, [3, 3], 0.67]] # 5: stride 16

head:
  - [-1, 1, Conv, [48, 3, 1]]
  - [-1, 1, nn.Upsample, [None, 2, "nearest"]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]]
  - [-1, 1, Conv, [48, 3, 1]]
